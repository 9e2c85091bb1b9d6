"""What people decide: rubrics, marks by hand, adjustments of a group, held marks and regrade requests."""
