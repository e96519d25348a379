"""Types for the command lines."""

import math


def positive(kind):
    def positive_number(text):
        if not 0 < (number := kind(text)) < math.inf:
            raise ValueError(text)
        return number

    return positive_number
