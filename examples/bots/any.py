# A bot for any game that lists its legal moves. Hand it in: arcade bot submit any.py --name NAME --game GAME
import random


def move(state):
    """Returns one of state["legal"]. state["state"] is the game as your seat, state["you"], sees it."""
    print(len(state["legal"]), "moves to choose from")  # What you print is shown beside the move in the replay.
    return random.choice(state["legal"])
