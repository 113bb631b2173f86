"""What the templates of this task add to pages that every task has."""

from django import template

from annotation.senses.selectors.next_release import sample_outlook

register = template.Library()
register.simple_tag(sample_outlook)
