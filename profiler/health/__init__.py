"""Whether pruning still pays: its rate beside the signs of harm, and a trial against unpruned sessions."""
