"""Makes the CRDs, the admission policies, the schema and the field reference from the models."""
