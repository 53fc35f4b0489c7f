# A Connect 4 bot. Hand it in: arcade bot submit connect4.py --name NAME --game connect4


def wins(board, column, player):
    """Whether a piece of that player in that column, counted from 0, would make four in a row."""
    row = max(y for y in range(len(board)) if board[y][column] == 0)

    def run(right, down):
        x, y, length = column + right, row + down, 0
        while 0 <= y < len(board) and 0 <= x < len(board[0]) and board[y][x] == player:
            x, y, length = x + right, y + down, length + 1
        return length

    return any(run(right, down) + run(-right, -down) >= 3 for right, down in [(1, 0), (0, 1), (1, 1), (1, -1)])


def move(state):
    """Returns a column, counted from 1. The board has rows from the top, of 0 (empty), 1 and 2."""
    board, you = state["board"], state["you"]
    middle = (state["columns"] - 1) / 2
    free = [column for column in range(state["columns"]) if board[0][column] == 0]
    free.sort(key=lambda column: abs(column - middle))

    for player, reason in [(you, "wins"), (3 - you, "blocks")]:
        for column in free:
            if wins(board, column, player):
                print("Column", column + 1, reason)  # What you print is shown beside the move in the replay.
                return column + 1

    # Next: leave out the columns that let the opponent win on top of your piece.
    return free[0] + 1
