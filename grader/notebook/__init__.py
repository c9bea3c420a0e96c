"""The grader inside Jupyter and Colab."""
