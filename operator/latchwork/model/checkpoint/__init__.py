"""The operator's record of an object, and how a status stores it."""
