"""Where the tokens went: what is worked out from the call log, with no interface attached."""
