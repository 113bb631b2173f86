"""A third task, as small as one can be: how figurative is a usage, from 1 to 3?"""
