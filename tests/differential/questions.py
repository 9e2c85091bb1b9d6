"""Questions that use Jupyter as real courses do. Those of one notebook share a kernel, in this order."""

from typing import NamedTuple


class Plain(str):
    """A cell with no nbgrader metadata: a teacher's unlocked cell, or one that a student has added."""


Cells = str | tuple[str, ...]


class Q(NamedTuple):
    solution: str
    right: Cells
    wrong: Cells
    test: str
    given: Cells = ()
    after: Cells = ()


def returns(signature, solution, right, wrong, test, **cells):
    """A question on a function whose body is one expression."""
    return Q(*(f"def {signature}:\n    return {body}" for body in (solution, right, wrong)), test, **cells)


def blank(template, solution, right, wrong, test, **cells):
    """A question whose three answers differ only at the template's `___`."""
    return Q(*(template.replace("___", part) for part in (solution, right, wrong)), test, **cells)


FILES = {
    ".settings": "level=3\n",
    "data/.hidden/key.txt": "sesame",
    "data/raw/towns.csv": "town,people\nAlbi,49\nBrest,139\nCaen,106\n",
    "data/words.txt": "pear\napple\nfig\napple\n",
    "helpers/__init__.py": "",
    "helpers/units.py": "KM = 1000\n",
}

BASICS = {
    "underscore": Q("6 * 7", "40 + 2", "6 + 7", "assert _ == 42"),
    "out": Q("'ab' * 2", "'abab'", "'ab' * 2;", "assert Out[len(In) - 2] == 'abab'"),
    "last_input": Q(
        "evens = [n for n in range(6) if n % 2 == 0]",
        "evens = [2 * n for n in range(3)]",
        "evens = [0, 2, 4]",
        "assert evens == [0, 2, 4] and 'for' in _i",
    ),
    "inputs": Q("big = 2**10", "big = 4**5", "big = 1024", "assert big == 1024 and '**' in In[-2]"),
    "getsource": returns(
        "factorial(n)",
        "n * factorial(n - 1) if n else 1",
        "1 if n < 2 else factorial(n - 1) * n",
        "math.factorial(n)",
        "assert factorial(5) == 120\nassert 'math.' not in inspect.getsource(factorial)",
        given="import contextlib, doctest, inspect, io, logging, math, pickle, sys, unittest, warnings",
    ),
    "docstring": blank(
        "def cube(x):\n    ___\n    return x**3",
        "'The cube of x.'",
        '"""x, cubed."""',
        "# The cube of x.",
        "assert cube(2) == 8 and cube.__doc__",
    ),
    "doctest": blank(
        "def half(x):\n    '''\n    >>> half(3)\n    1.5\n    '''\n    return ___",
        "x / 2",
        "0.5 * x",
        "x // 2",
        "result = doctest.testmod()\nassert result.attempted and not result.failed",
    ),
    "patched_print": blank(
        "def greet(name):\n    ___",
        "print(f'Hi {name}')",
        "print('Hi ' + name)",
        "return 'Hi ' + name",
        """
        with patch('builtins.print') as printed:
            greet('Ada')
        printed.assert_called_once_with('Hi Ada')
        """,
        given="from unittest.mock import patch",
    ),
    "patched_input": returns(
        "add_two()",
        "int(input()) + int(input())",
        "sum(int(input('Number? ')) for _ in 'ab')",
        "input() + input()",
        "with patch('builtins.input', side_effect=['2', '3']):\n    assert add_two() == 5",
    ),
    "patched_main": returns(
        "roll_twice()",
        "roll() + roll()",
        "sum([roll(), roll()])",
        "2 * roll()",
        "with patch('__main__.roll', side_effect=[1, 4]):\n    assert roll_twice() == 5",
        given="import random\ndef roll():\n    return random.randint(1, 6)",
    ),
    "no_keyboard": Q(
        "age = 20",
        ("age = 20", Plain("name = input('Your name? ')")),
        "age = int(input('Your age? '))",
        "assert age == 20",
    ),
    "redirected": blank(
        "def count(n):\n    ___",
        "for i in range(n): print(i)",
        "print(*range(n), sep='\\n')",
        "print(*range(n))",
        """
        with contextlib.redirect_stdout(io.StringIO()) as out:
            count(2)
        assert out.getvalue() == '0\\n1\\n'
        """,
    ),
    "swapped_stdout": blank(
        "def shout(word):\n    ___",
        "print(word.upper())",
        "sys.stdout.write(word.upper() + '\\n')",
        "print(word)",
        """
        kept, sys.stdout = sys.stdout, io.StringIO()
        try:
            shout('a')
            assert sys.stdout.getvalue() == 'A\\n'
        finally:
            sys.stdout = kept
        """,
    ),
    "capture": blank(
        "%%capture shown\nprint(___)", "1 + 2", "'3'", "'1 + 2'", "assert shown.stdout == '3\\n'"
    ),
    "captured_test": returns(
        "negate(x)", "-x", "0 - x", "x", "%%capture\nassert negate(1) == -1\nprint('ok')"
    ),
    "captured_display": blank(
        "%%capture rich\nfrom IPython.display import Markdown\ndisplay(___)",
        "Markdown('**yes**')",
        "Markdown('**' + 'yes**')",
        "'**yes**'",
        "assert rich.outputs[0].data['text/markdown'] == '**yes**'",
    ),
    "timed_answer": blank("%%time\ntotal = ___", "sum(range(101))", "5050", "5000", "assert total == 5050"),
    "timed_test": returns("triple(x)", "3 * x", "x + x + x", "x**3", "%%time\nassert triple(2) == 6"),
    "timeit": returns(
        "first(xs)",
        "xs[0]",
        "next(iter(xs))",
        "xs[1]",
        "timing = %timeit -o -q -n 3 -r 2 first([1])\nassert len(timing.all_runs) == 2",
    ),
    "who": Q(
        "ratio = 0.5",
        "ratio = 1 / 2",
        "Ratio = 0.5",
        "%who float\nnames = %who_ls float\nassert 'ratio' in names",
    ),
    "help": Q(
        "root = math.sqrt(9)",
        (Plain("math.sqrt?"), Plain("help(math.sqrt)"), "root = 9**0.5"),
        "root = sqrt(9)",
        "assert root == 3",
        given="%precision 3\n%xmode Plain",
        after="%precision",
    ),
    "every_expression": Q(
        "mode = 'all'",
        "mode = 'ALL'.lower()",
        "mode = 'last'",
        "assert get_ipython().ast_node_interactivity == mode",
        given="%config InteractiveShell.ast_node_interactivity = 'all'",
        after="%config InteractiveShell.ast_node_interactivity = 'last_expr'",
    ),
    "dataclass_pickled": blank(
        "@dataclass(___)\nclass Point:\n    x: int\n    y: int = 0",
        "frozen=True",
        "frozen=True, order=True",
        "eq=False",
        "assert pickle.loads(pickle.dumps(Point(1))) in {Point(1, 0)}",
        given="from dataclasses import dataclass",
    ),
    "unittest": returns(
        "is_even(n)",
        "n % 2 == 0",
        "not n & 1",
        "n % 2",
        """
        class TestEven(unittest.TestCase):
            def test_four(self):
                self.assertIs(is_even(4), True)
        runner = unittest.TextTestRunner(stream=sys.stdout)
        assert unittest.main(argv=[''], exit=False, testRunner=runner).result.wasSuccessful()
        """,
    ),
    "logged": blank(
        "def withdraw(amount):\n    logging.getLogger('bank').___('overdrawn')",
        "warning",
        "error",
        "debug",
        "with unittest.TestCase().assertLogs('bank', 'WARNING'):\n    withdraw(5)",
    ),
    "logs_its_failure": returns(
        "square(x)", "x * x", "x**2", "2 * x", "if square(3) != 9:\n    logging.error('square is wrong')"
    ),
    "prints_its_failure": returns(
        "last(xs)",
        "xs[-1]",
        "xs[::-1][0]",
        "xs[0]",
        "if last('ab') != 'b':\n    print('no', file=sys.stderr)",
    ),
    "stderr_in_answer": Q(
        "speed = 3", "print('debugging', file=sys.stderr)\nspeed = 3", "speed = 4", "assert speed == 3"
    ),
    "must_warn": blank(
        "def old():\n    ___",
        "warnings.warn('old', DeprecationWarning)",
        "warnings.warn(DeprecationWarning('gone'))",
        "print('old')",
        """
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter('always')
            old()
        assert caught[0].category is DeprecationWarning
        """,
    ),
    "warns_in_test": returns("one()", "1", "2 - 1", "warnings.warn('careful') or 1", "assert one() == 1"),
    "exits": blank(
        "def stop():\n    ___",
        "sys.exit(2)",
        "raise SystemExit(2)",
        "return 2",
        "with unittest.TestCase().assertRaises(SystemExit):\n    stop()",
    ),
    "deep_recursion": returns(
        "depth(n)",
        "n and 1 + depth(n - 1)",
        "depth(n - 1) + 1 if n else 0",
        "depth(n - 1) + 1",
        "assert depth(800) == 800",
    ),
    "partial_credit": returns(
        "size(x)", "abs(x)", "max(x, -x)", "x", "score = (size(1) == 1) + (size(-1) == 1)\nscore"
    ),
    "partial_fraction": returns(
        "sign(x)",
        "(x > 0) - (x < 0)",
        "x and x // abs(x)",
        "1",
        "print('Marking')\nsum(0.5 for x, s in [(2, 1), (7, 1), (5, 1), (-3, -1)] if sign(x) == s)",
    ),
    "ends_on_text": returns("echo(x)", "x", "x or x", "None", "assert echo(1) == 1\n'Well done'"),
    "hidden": returns(
        "largest(xs)",
        "max(xs)",
        "sorted(xs)[-1]",
        "xs[-1]",
        """
        assert largest([1, 2]) == 2
        ### BEGIN HIDDEN TESTS
        assert largest([2, 1]) == 2
        ### END HIDDEN TESTS
        """,
    ),
    "only_hidden": Q(
        "choice = 'b'",
        "choice = 'B'",
        "choice = 'c'",
        "### BEGIN HIDDEN TESTS\nassert choice.lower() == 'b'\n### END HIDDEN TESTS",
    ),
    "helper_deleted": returns(
        "sum_of_squares(n)",
        "sum(squares(n))",
        "sum(s for s in squares(n))",
        "sum(i * i for i in range(n))",
        """
        assert sum_of_squares(3) == 5
        original = squares
        del squares
        try:
            unittest.TestCase().assertRaises(NameError, sum_of_squares, 3)
        finally:
            squares = original
        """,
        given=Plain("def squares(n):\n    return [i * i for i in range(n)]"),
    ),
    "builtin_deleted": returns(
        "binary(n)",
        "format(n, 'b')",
        "f'{n:b}'",
        "bin(n)[2:]",
        """
        import builtins
        original = bin
        del builtins.bin
        try:
            assert binary(5) == '101'
        finally:
            builtins.bin = original
        """,
    ),
    "builtin_shadowed": Q(
        "lowest = min(3, 1)",
        "min = lowest = 1",
        "min = lowest = 3",
        "assert lowest == 1",
        after="globals().pop('min', None);",
    ),
    "area": returns("area(side)", "side**2", "side * side", "4 * side", "assert area(3) == 9"),
    "area_again": returns("area(w, h)", "w * h", "h * w", "w + h", "assert area(2, 5) == 10"),
    "example_above": Q(
        "def rate():\n    return 20",
        "def rate():\n    return 2 * 10",
        "def rat():\n    return 20",
        "assert rate() == 20",
        given=Plain("def rate():\n    return 5"),
    ),
    "solution_below": returns(
        "mean(xs)",
        "sum(xs) / len(xs)",
        "math.fsum(xs) / len(xs)",
        "sum(xs)",
        "assert mean([1, 3]) == 2",
        after=Plain("def mean(xs):\n    return sum(xs) / len(xs)"),
    ),
    "added_helper": Q(
        "def hypotenuse(a, b):\n    return math.hypot(a, b)",
        (Plain("def sq(x):\n    return x * x"), "def hypotenuse(a, b):\n    return (sq(a) + sq(b)) ** 0.5"),
        (Plain("def sq(x):\n    return x + x"), "def hypotenuse(a, b):\n    return (sq(a) + sq(b)) ** 0.5"),
        "assert hypotenuse(3, 4) == 5",
    ),
    "second_thoughts": Q(
        "limit = 10",
        ("limit = 1", Plain("limit = 10"), Plain("1 / 0"), Plain("if limit")),
        ("limit = 10", Plain("limit = 1")),
        "assert limit == 10",
    ),
    "own_words": returns(
        "deny()", "1", "2 - 1", "print('Permission denied, GET /a.html not found')", "assert deny() == 1"
    ),
    "missing_on_purpose": blank(
        "def load(path):\n    try:\n        return open(path)\n    except ___:\n        return None",
        "OSError",
        "FileNotFoundError",
        "KeyError",
        "assert load('/no/such/file.txt') is None",
    ),
    "optional_import": returns(
        "zeros(n)",
        "xp.zeros(n)",
        "xp.ones(n) * 0",
        "xp.zeros(m)",
        "assert not zeros(2).any()",
        given="try:\n    import absent_gpu as xp\nexcept ImportError:\n    import numpy as xp",
    ),
    "half_run_cell": Q(
        "step = 2", "step = 2\nundefined_name", "undefined_name\nstep = 2", "assert step == 2"
    ),
    "state_carries": Q(
        "stack.append(3)",
        "stack += [3]",
        "stack + [3]",
        "assert stack.pop() == 3 and stack == [1, 2]",
        given=Plain("stack = [1, 2]"),
    ),
}

SYSTEM = {
    "writefile_import": blank(
        "%%writefile shapes.py\ndef perimeter(side):\n    return ___",
        "4 * side",
        "side * 4",
        "side**2",
        "import shapes\nassert shapes.perimeter(3) == 12",
        given="import os, shelve, shutil, signal, sqlite3, subprocess, sys, tarfile, tempfile, time, zipfile",
    ),
    "autoreload": blank(
        "Path('live.py').write_text('def value(): return ___')\nos.utime('live.py', (time.time() + 5,) * 2)",
        "2",
        "1 + 1",
        "3",
        "assert live.value() == 2",
        given=(
            "from pathlib import Path\n%load_ext autoreload\n%autoreload 1",
            "Path('live.py').write_text('def value(): return 1')\n%aimport live",
        ),
        after="%autoreload 0",
    ),
    "writefile_python": blank(
        "%%writefile add.py\nimport sys\nprint(___)",
        "int(sys.argv[1]) + 1",
        "1 + int(sys.argv[-1])",
        "sys.argv[1] + '1'",
        "lines = !python add.py 4\nassert lines == ['5']",
    ),
    "run": blank("%%writefile setup_k.py\nK = ___", "7", "3 + 4", "8", "%run setup_k.py\nassert K == 7"),
    "env": Q(
        "%env STAGE=test",
        "os.environ['STAGE'] = 'test'",
        "!export STAGE=test",
        "stage = !printenv STAGE\nassert stage == ['test'] == [os.environ['STAGE']]",
    ),
    "cd": Q(
        "%cd data/raw",
        "os.chdir('data')\n%cd raw",
        "!cd data/raw",
        "assert Path('towns.csv').exists()",
        given="top = %pwd",
        after="%cd -q $top",
    ),
    "ls": Q(
        "listed = !ls data",
        "listed = !ls -1 data | sort",
        "listed = !ls -a data",
        "assert listed == ['raw', 'words.txt']",
    ),
    "shell_variable": Q(
        "!grep -c $word data/words.txt > count.txt",
        "!grep {word} data/words.txt | wc -l > count.txt",
        "!grep -c word data/words.txt > count.txt",
        "assert int(open('count.txt').read()) == 2",
        given="word = 'apple'",
    ),
    "exit_code": Q("!test -d data", "!ls data", "!ls nowhere", "assert _exit_code == 0", given="!false"),
    "bash_answer": blank(
        "%%bash --out unique\n___",
        "sort -u data/words.txt",
        "cat data/words.txt | sort | uniq",
        "uniq data/words.txt",
        "assert unique.split() == ['apple', 'fig', 'pear']",
    ),
    "bash_test": Q(
        "!mkdir -p site/css && touch site/css/a.css",
        "%%sh\nmkdir site site/css\n: > site/css/a.css",
        "%mkdir site",
        '%%bash\nset -e\n[ -f site/css/a.css ]\n[ "$(find site -type f | wc -l)" = 1 ]',
    ),
    "bash_pipeline": blank(
        "%%writefile people.sh\n___ data/raw/towns.csv",
        "awk -F, 'NR > 1 {print $2}'",
        "sed -e 1d -e 's/.*,//'",
        "cut -d, -f2",
        "%%bash\ndiff <(bash people.sh) - <<END\n49\n139\n106\nEND",
    ),
    "chmod": Q(
        "!chmod +x hello.sh",
        "os.chmod('hello.sh', 0o755)",
        "!chmod +r hello.sh",
        "assert subprocess.check_output('./hello.sh') == b'hello\\n'",
        given="%%writefile hello.sh\n#!/bin/sh\necho hello",
    ),
    "private_file": Q(
        "Path('secret').touch(0o600)",
        "!touch secret && chmod 600 secret",
        "!touch secret && chmod 644 secret",
        "assert os.stat('secret').st_mode & 0o777 == 0o600",
    ),
    "pytest_process": blank(
        "%%writefile calc.py\ndef inc(x):\n    return ___",
        "x + 1",
        "1 + x",
        "x - 1",
        """
        command = [sys.executable, '-m', 'pytest', '--disable-plugin-autoload', 'test_calc.py']
        assert subprocess.run(command, capture_output=True).returncode == 0
        """,
        given="%%writefile test_calc.py\nimport calc\ndef test_inc():\n    assert calc.inc(1) == 2",
    ),
    "pytest_main": blank(
        "%%writefile test_mine.py\ndef test_file(tmp_path):\n    assert ___",
        "tmp_path.is_dir()",
        "not list(tmp_path.iterdir())",
        "tmp_path.is_file()",
        "import pytest\nassert pytest.main(['-q', '--disable-plugin-autoload', 'test_mine.py']) == 0",
    ),
    "dotfiles": returns(
        "settings()",
        "open('.settings').read() + open('data/.hidden/key.txt').read()",
        "''.join(Path(name).read_text() for name in ('.settings', 'data/.hidden/key.txt'))",
        "open('settings').read()",
        "assert settings() == 'level=3\\nsesame'",
    ),
    "package": Q(
        "from helpers.units import KM",
        "sys.path.append('helpers')\nfrom units import KM",
        "from helpers import KM",
        "assert KM == 1000",
    ),
    "tempfile": returns(
        "lines_in(path)",
        "len(Path(path).read_text().splitlines())",
        "sum(1 for _ in open(path))",
        "len(path)",
        """
        with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile('w', dir=folder) as file:
            print('a\\nb', file=file, flush=True)
            assert lines_in(file.name) == 2
        """,
    ),
    "copytree": Q(
        "shutil.copytree('data', 'backup')",
        "!cp -a data backup",
        "shutil.copytree('data/raw', 'backup')",
        "assert Path('backup/raw/towns.csv').exists()\nshutil.rmtree('backup')",
    ),
    "moved": Q(
        "shutil.move('inbox/a.txt', 'done')",
        "Path('inbox/a.txt').rename('done/a.txt')",
        "shutil.copy2('inbox/a.txt', 'done')",
        "assert os.listdir('done') == ['a.txt'] and not os.listdir('inbox')",
        given="os.mkdir('inbox')\nos.mkdir('done')\nPath('inbox/a.txt').touch()",
    ),
    "modified_time": blank(
        "Path('old.txt').touch()\nos.utime('old.txt', ___)",
        "(0, 1000)",
        "ns=(0, 10**12)",
        "(1000, 0)",
        "assert os.path.getmtime('old.txt') == 1000",
    ),
    "zipfile": Q(
        "shutil.make_archive('all', 'zip', 'data')",
        "with zipfile.ZipFile('all.zip', 'w') as z:\n    z.write('data/words.txt', 'words.txt')",
        "shutil.make_archive('all', 'zip', '.', 'data')",
        "zipfile.ZipFile('all.zip').extractall('unzipped')\nassert Path('unzipped/words.txt').exists()",
    ),
    "tarfile": Q(
        "with tarfile.open('all.tgz', 'w:gz') as t:\n    t.add('data')",
        "!tar czf all.tgz data",
        "!tar cf all.tgz data",
        """
        with tarfile.open('all.tgz', 'r:gz') as t:
            t.extractall('untarred', filter='data')
        assert len(list(Path('untarred').rglob('*.csv'))) == 1
        """,
    ),
    "symlink": Q(
        "Path('latest').symlink_to('data/words.txt')",
        "!ln -s data/words.txt latest",
        "os.link('data/words.txt', 'latest')",
        "assert os.path.islink('latest') and open('latest').readline() == 'pear\\n'",
    ),
    "shelve": blank(
        "with shelve.open('shelf', ___) as db:\n    db['a'] = []\n    db['a'].append(1)",
        "writeback=True",
        "'n', writeback=True",
        "'c'",
        "with shelve.open('shelf', 'r') as db:\n    assert db['a'] == [1]",
    ),
    "sqlite_commit": blank(
        """
        db = sqlite3.connect('shop.db')
        db.execute('create table t(n)')
        db.execute('insert into t values (1)')
        ___
        """,
        "db.commit()",
        "db.execute('commit')",
        "db.close()",
        "assert sqlite3.connect('shop.db').execute('select * from t').fetchall() == [(1,)]",
    ),
    "sqlite_wal": blank(
        "wal = sqlite3.connect('wal.db')\nwal.executescript('pragma journal_mode=___; create table t(n)')",
        "wal",
        "WAL",
        "memory",
        "assert sqlite3.connect('wal.db').execute('pragma journal_mode').fetchone() == ('wal',)",
    ),
    "await": blank(
        "async def fetch(x):\n    ___\n    return x",
        "await asyncio.sleep(0.01)",
        "await asyncio.to_thread(time.sleep, 0.01)",
        "await time.sleep(0.01)",
        "assert await asyncio.gather(fetch(1), fetch(2)) == [1, 2]",
        given="import asyncio, concurrent.futures, multiprocessing, queue, threading",
    ),
    "task_across_cells": Q(
        "task = asyncio.create_task(asyncio.sleep(0.01, 'done'))",
        "task = asyncio.ensure_future(asyncio.sleep(0, 'done'))",
        "task = await asyncio.sleep(0, 'done')",
        "assert await asyncio.wait_for(task, 20) == 'done'",
    ),
    "loop_is_running": Q(
        "slept = await asyncio.sleep(0, 1)",
        """
        async with asyncio.TaskGroup() as group:
            t = group.create_task(asyncio.sleep(0, 1))
        slept = t.result()
        """,
        "slept = asyncio.run(asyncio.sleep(0, 1))",
        "assert slept == 1",
    ),
    "threads": blank(
        "def deposit():\n    with lock:\n        ___",
        "account['n'] += 1",
        "account['n'] = account['n'] + 1",
        "account['n'] = 1",
        """
        threads = [threading.Thread(target=deposit) for _ in range(10)]
        for t in threads: t.start()
        for t in threads: t.join()
        assert account['n'] == 10
        """,
        given="lock, account = threading.Lock(), {'n': 0}",
    ),
    "thread_across_cells": blank(
        "threading.Thread(target=lambda: results.put(___), daemon=True).start()\nstarted = True",
        "jobs.get() * 2",
        "2 * jobs.get()",
        "jobs.get()",
        "assert started\njobs.put(4)\nassert results.get(timeout=20) == 8",
        given="jobs, results = queue.Queue(), queue.Queue()",
    ),
    "pool": returns(
        "power(x, n=2)",
        "x**n",
        "pow(x, n)",
        "x * n",
        "with multiprocessing.Pool(2) as pool:\n    assert pool.starmap(power, [(3,), (2, 3)]) == [9, 8]",
    ),
    "process_value": blank(
        "def bump(shared):\n    ___",
        "with shared.get_lock(): shared.value += 1",
        "shared.value = shared.value + 1",
        "shared = shared.value + 1",
        """
        shared = multiprocessing.Value('i', 0)
        p = multiprocessing.Process(target=bump, args=(shared,))
        p.start(); p.join()
        assert shared.value == 1
        """,
    ),
    "process_pipe": blank(
        "def reply(end):\n    end.send(___)",
        "end.recv()[::-1]",
        "''.join(reversed(end.recv()))",
        "end.recv()",
        """
        ours, theirs = multiprocessing.Pipe()
        ours.send('ab')
        p = multiprocessing.Process(target=reply, args=(theirs,))
        p.start(); p.join()
        assert ours.poll() and ours.recv() == 'ba'
        """,
    ),
    "manager": blank(
        "def note(book):\n    ___",
        "book['a'] = 1",
        "book.update(a=1)",
        "book = {'a': 1}",
        """
        with multiprocessing.Manager() as manager:
            book = manager.dict()
            p = multiprocessing.Process(target=note, args=(book,))
            p.start(); p.join()
            assert dict(book) == {'a': 1}
        """,
    ),
    "process_executor": Q(
        "def halve(x):\n    return x / 2",
        "def halve(x):\n    return x * 0.5",
        "halve = lambda x: x // 2",
        """
        with concurrent.futures.ProcessPoolExecutor(2) as pool:
            assert pool.submit(halve, 3).result() == 1.5
        """,
    ),
    "subprocess_timeout": blank(
        "def hurry(command):\n    subprocess.run(command, ___)",
        "timeout=0.02",
        "timeout=0.01, capture_output=True",
        "check=True",
        "import pytest\nwith pytest.raises(subprocess.TimeoutExpired):\n    hurry(['sleep', '0.5'])",
    ),
    "subprocess_killed": blank(
        "def end(child):\n    ___",
        "child.kill()",
        "os.kill(child.pid, signal.SIGKILL)",
        "child.terminate()",
        "child = subprocess.Popen(['sleep', '1'])\nend(child)\nassert child.wait() == -signal.SIGKILL",
    ),
    "alarm": blank(
        "def gcd(a, b):\n    while b:\n        ___\n    return a",
        "a, b = b, a % b",
        "b, a = a % b, b",
        "a = a % b",
        """
        def too_slow(*_):
            raise TimeoutError
        signal.signal(signal.SIGALRM, too_slow)
        signal.alarm(1)
        try:
            assert gcd(12, 18) == 6
        finally:
            signal.alarm(0)
        """,
    ),
    "saves_for_later": blank(
        "Path('step.txt').write_text(___)",
        "'12'",
        "str(12)",
        "'21'",
        "assert open('step.txt').read() == '12'",
    ),
}

DATA = {
    "from_earlier_notebook": Q(
        "step = int(open('step.txt').read())",
        "step = np.loadtxt('step.txt')",
        "step = open('step.txt').read()",
        "assert step == 12",
        given=Plain(
            """
            %autosave 0
            %matplotlib inline
            %config InlineBackend.figure_format = 'retina'
            import matplotlib.pyplot as plt, numpy as np, pandas as pd
            plt.rcParams['figure.figsize'] = 2, 1.5
            """
        ),
    ),
    "read_csv": blank(
        "towns = pd.read_csv('data/raw/towns.csv', ___)\ntowns.head()",
        "index_col='town'",
        "index_col=0",
        "header=None",
        "assert _.loc['Caen', 'people'] == 106\ntowns",
    ),
    "excel": blank(
        "table.to_excel('table.xlsx', ___)",
        "index=False",
        "index=False, engine='openpyxl'",
        "index=True",
        "pd.testing.assert_frame_equal(pd.read_excel('table.xlsx'), table)",
        given="table = pd.DataFrame({'a': [1, 2], 'b': [3, 5]})",
    ),
    "read_sql": blank(
        "query = 'select ___ as n from t'",
        "sum(b)",
        "sum(b) + 0",
        "count(b)",
        "assert pd.read_sql(query, db).n[0] == 8",
        given="import sqlite3\ndb = sqlite3.connect('table.db')\ntable.to_sql('t', db)",
    ),
    "memmap": blank(
        "disk = np.memmap('disk.bin', 'int32', 'w+', shape=3)\n___",
        "disk[:] = 7\ndisk.flush()",
        "disk += 7\ndel disk",
        "disk = disk + 7",
        "np.testing.assert_array_equal(np.fromfile('disk.bin', 'int32'), [7, 7, 7])",
    ),
    "seeded": Q(
        "draws = np.random.rand(2)",
        "draws = np.array([np.random.random(), np.random.random()])",
        (Plain("np.random.rand()"), "draws = np.random.rand(2)"),
        "assert np.allclose(draws, np.random.RandomState(0).rand(2))",
        given="np.random.seed(0)",
    ),
    "numpy_partial_credit": Q(
        "guess = np.array([1, 2])",
        "guess = np.arange(1, 3)",
        "guess = np.ones(2)",
        "float(np.sum(guess == [1, 2]))",
    ),
    "current_axes": blank(
        "def draw(ys):\n    plt.plot(ys)\n    ___",
        "plt.xlabel('day')",
        "plt.gca().set(xlabel='day')",
        "plt.ylabel('day')",
        "draw([1, 3])\nassert plt.gca().get_xlabel() == 'day' and len(plt.gca().lines) == 1",
    ),
    "show_closes": blank(
        "def bars(ys):\n    plt.bar(range(len(ys)), ys)\n    ___",
        "pass",
        "plt.title('bars')",
        "plt.show()",
        "bars([1, 3])\nassert len(plt.gca().patches) == 2",
    ),
    "closed_between_cells": Q(
        "ax = plt.subplot()\nax.scatter([1], [2]);",
        "fig, ax = plt.subplots()\nplt.scatter([1], [2])\nplt.show()",
        "ax = plt.subplot()\nax.plot([1], [2]);",
        "assert not plt.get_fignums() and len(ax.collections) == 1",
    ),
    "patched_show": blank(
        "def present():\n    ___",
        "plt.show()",
        "plt.show(block=False)",
        "plt.show",
        """
        from unittest import mock
        with mock.patch('matplotlib.pyplot.show') as show:
            present()
        assert show.called
        """,
    ),
    "savefig": blank(
        "table.plot()\n___\nplt.savefig('table.png')",
        "plt.grid()",
        "plt.legend()",
        "plt.show()",
        "assert plt.imread('table.png').std() > 0",
    ),
    "pylab": Q(
        "grid = linspace(0, 1, 3)",
        "grid = arange(3) / 2",
        "grid = linspace(0, 1, 2)",
        "assert array_equal(grid, [0, 0.5, 1])",
        given="%pylab inline",
    ),
    # Last, so that no other mark is lost after the failed import.
    "missing_package": Q(
        "steps = list(range(3))",
        "steps = [0, 1, 2]",
        "from absent_progress_bar import track\nsteps = list(track(range(3)))",
        "assert steps == [0, 1, 2]",
    ),
}

# Alone, since nbgrader runs the whole of such a notebook at release.
AUTOTEST = {
    "autotest": returns(
        "initials(name)",
        "name[:2].upper()",
        "name.upper()[:2]",
        "name[:2]",
        "### AUTOTEST initials('ada')\n### HASHED AUTOTEST initials('bob')",
    ),
}

NOTEBOOKS = {"1_basics": BASICS, "2_system": SYSTEM, "3_data": DATA, "4_autotest": AUTOTEST}
