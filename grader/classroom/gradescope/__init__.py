"""Write an autograder for Gradescope, and be that autograder."""
