"""The operator's end of the channels on which workers run functions."""
