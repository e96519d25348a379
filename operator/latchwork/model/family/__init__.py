"""What ties a run to the runs and groups that it started."""
