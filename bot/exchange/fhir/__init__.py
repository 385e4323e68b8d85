"""The record in FHIR R4."""
