# A Snake bot. Hand it in: arcade bot submit snake.py --name NAME --game snake

STEPS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}


def move(state):
    """Returns "up", "down", "left" or "right". Points count from the bottom left."""
    board, head = state["board"], state["you"]["head"]
    taken = {(part["x"], part["y"]) for snake in board["snakes"] for part in snake["body"]}

    free = {}
    for name, (right, up) in STEPS.items():
        x, y = head["x"] + right, head["y"] + up
        if 0 <= x < board["width"] and 0 <= y < board["height"] and (x, y) not in taken:
            free[name] = min((abs(food["x"] - x) + abs(food["y"] - y) for food in board["food"]), default=0)

    if not free:
        print("Trapped!")  # What you print is shown beside the move in the replay.
        return "up"

    # It heads for the nearest food. Next: keep away from the heads of snakes that are at least as long.
    return min(free, key=free.get)
