"""Text, code, formulas and outputs as HTML that is safe to show."""
