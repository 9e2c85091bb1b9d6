"""What a term leaves behind: the gradebook, the attempts, and where each student stands."""
