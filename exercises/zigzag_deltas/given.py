import numpy as np


def zigzag_order(rows, cols):
    """Flat indices of a rows-by-cols block, in a zigzag from the top left corner."""
    order = []
    for diagonal in range(rows + cols - 1):
        cells = [row * cols + diagonal - row for row in range(rows) if 0 <= diagonal - row < cols]
        order += cells if diagonal % 2 else cells[::-1]
    return np.array(order, dtype=np.int32)
