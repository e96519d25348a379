"""Gives out the places of WorkflowQueues, and keeps their rates."""
