"""How a run stops, compensates and finishes, and how a retry resumes it."""
