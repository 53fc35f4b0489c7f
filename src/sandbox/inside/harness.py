# Runs inside the sandbox beside the bot, which can change all of it. So it is a convenience, and no part of the boundary.
import gc, inspect, json, linecache, os, random, sys, traceback, types

# Compiling these takes seconds, so they are part of the memory that every bot starts with.
import __future__, bisect, collections, copy, dataclasses, enum, functools, heapq, itertools, math, queue, string, typing

FILE = "bot.py"
REPLY_FD = 3
NO_MOVE = "The file defines no function move(state)."

bot = types.ModuleType("bot")
functions = {}


class Unusable(Exception):
    pass


class Unavailable:
    """These are in the library but cannot work here, so importing one fails by its name."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        if name in ("ctypes", "_ctypes", "pyodide", "_pyodide"):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


class Record(dict):
    """Kaggle's agents read their arguments by key and by attribute."""

    def __getattr__(self, name):
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None

    __setattr__ = dict.__setitem__


def kaggle_move(agent, state):
    if "columns" not in state:
        raise Unusable(NO_MOVE)
    board = [cell for row in state["board"] for cell in row]
    seconds = state.get("game", {}).get("timeout", 2000) / 1000
    obs = Record(board=board, mark=state["you"], step=len(board) - board.count(0), remainingOverageTime=0)
    config = Record(rows=state["rows"], columns=state["columns"], inarow=4, actTimeout=seconds, timeout=seconds)
    column = agent(obs, config)
    return {"column": column + 1 if isinstance(column, int) else column}


def takes(function, count):
    try:
        return bool(inspect.signature(function).bind(*range(count)))
    except (TypeError, ValueError):
        return False


def find_functions():
    names = vars(bot)
    own = [one for one in names.values() if inspect.isfunction(one) and one.__code__.co_filename == FILE]
    last = max(own, key=lambda one: one.__code__.co_firstlineno, default=None)
    # Kaggle's agents may have a helper that happens to be called move, as in move(board, column).
    if not takes(names.get("move"), 1) and takes(last, 2):
        return {"move": functools.partial(kaggle_move, last)}
    if not callable(names.get("move")):
        raise Unusable(NO_MOVE)
    return {name: names[name] for name in ("start", "move", "end") if callable(names.get(name))}


def describe(error):
    if isinstance(error, Unusable):
        return {"message": str(error)}
    report = traceback.TracebackException.from_exception(error, limit=-40)
    report.stack[:] = itertools.dropwhile(lambda frame: frame.filename != FILE, report.stack)
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == FILE]
    in_source = isinstance(error, SyntaxError) and error.filename == FILE
    text = error.msg if in_source else str(report)
    return {
        "message": f"{type(error).__name__}: {text}".removesuffix(": ")[:1000],
        "line": error.lineno if in_source else lines[-1] if lines else None,
        "traceback": "".join(report.format())[-8000:],
    }


def replying(function):
    def serve(*args):
        try:
            reply = "=" + json.dumps(function(*args), allow_nan=False, separators=(",", ":"))
        except BaseException as error:
            reply = "!" + json.dumps(describe(error))
        os.write(REPLY_FD, reply.encode())

    return serve


@replying
def load(source):
    random.seed(os.urandom(32))
    linecache.cache[FILE] = (len(source), None, source.splitlines(True), FILE)
    exec(compile(source, FILE, "exec"), vars(bot))
    functions.update(find_functions())


@replying
def call(name, state):
    return functions[name](json.loads(state)) if name in functions else None


bot.__file__ = FILE
sys.modules["bot"] = bot
sys.argv = [FILE]
sys.meta_path.insert(0, Unavailable)
os.environ.clear()
# A first traceback imports more modules, which must not count against a bot's time.
try:
    exec(compile("sys.pth", "<string>", "exec"))
except AttributeError:
    traceback.format_exc()
# The collector would otherwise write to every page that has an old object.
gc.collect()
gc.freeze()
