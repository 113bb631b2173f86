#!/usr/bin/env python
"""Django's own commands, on the same servers and data as `huwic`."""

from django.core.management import execute_from_command_line

from huwic_site.launcher import workbench

if __name__ == "__main__":
    with workbench(migrate=False):
        execute_from_command_line()
