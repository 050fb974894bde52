"""Shortens a log.

`lines` marks each line by the rules, and `blocks` and `causes` find and group its errors. `rank` then gives every line
one of the `reasons`, `select` takes the strongest that fit the budget, and `gaps` accounts for the rest.
"""
