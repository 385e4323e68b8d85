"""Any table, as CSV or a workbook, in and out."""
