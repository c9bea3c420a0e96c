"""What a learner handed in, read without running it."""
