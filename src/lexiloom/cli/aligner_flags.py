"""The flags of fast_align and eflomal-align.

The two give `-f`, `-p`, `-r`, `-s` and `-t` different meanings, while their long names do not clash. So a call is
rewritten with long names, by the shape of the call and by what its files hold.
"""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lexiloom.core.errors import LexiloomError

_SWITCHES = {"-d", "-o", "-v", "-N", "-r", "-s", "--favor_diagonal", "--optimize_tension", "--variational_bayes"}
_SWITCHES |= {"--verbose", "--no_null_word", "--debug", "--reverse", "--overwrite", "--print-scores", "--help"}
_RESULTS = {"--forward-links", "--reverse-links", "-F", "--forward-scores", "-R", "--reverse-scores"}
_TENSION = {"-T", "--diagonal_tension"}
_DIAGONAL = {"-d", "--favor_diagonal", "-o", "--optimize_tension"}
_WITHOUT_EFFECT = {*_DIAGONAL, "-v", "--variational_bayes", "--verbose"}
_WITHOUT_EFFECT |= {"-m", "--mean_srclen_multiplier", "-b", "--thread_buffer_size"}
_REFUSALS = {
    "-q --p0 --null-prior": "leave it out, since how often a word has no link is learnt for each word",
    "-N --no_null_word": "a word may always stay without a link: leave it out, or use fast_align if none may",
    "-T --diagonal_tension": "leave it out, since word order is learnt, and -p saves it for -f",
    "-a --alpha": "leave it out, since rare pairs are discounted already, or favour known pairs with --priors",
    "--n-samplers": "leave it out, since nothing is sampled, or set the cores with --threads",
    "--source-prefix --target-prefix": "leave it out, since words are compared by their first letters already",
    "--source-suffix --target-suffix": "leave it out, or cut the words in the input",
    "--debug": "leave it out, since there is no program to run under gdb",
}
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")


@dataclass
class _Argument:
    flag: str
    """Empty for a file that stands alone."""
    value: str | None = None

    def words(self) -> list[str]:
        return [word for word in (self.flag or None, self.value) if word is not None]


def with_long_names(words: Sequence[str]) -> list[str]:
    """Rewrite the arguments of either peer, and refuse the flags that have no counterpart."""
    call = _split(list(words))
    _join_r_with_its_file(call)
    for flag in ("-s", "-t", "--model", "-f", "-p"):  # each may depend on those before it
        for argument in call:
            if argument.flag == flag:
                argument.flag = _meaning(flag, argument.value, {other.flag for other in call} - {flag})
    flags = {argument.flag for argument in call}
    ignored = _WITHOUT_EFFECT | (_TENSION if "--force_align" in flags else set())  # the model has its word order
    for names, advice in _REFUSALS.items():
        if refused := sorted(flags & set(names.split()) - ignored):
            raise LexiloomError(f"{refused[0]} is not supported: {advice}")
    return [word for kept in call if kept.flag not in ignored for word in kept.words()]


def _split(words: list[str]) -> list[_Argument]:
    """Split as getopt does: `-dov`, `-I5`, `--input=x`."""
    call: list[_Argument] = []
    while words:
        word = words.pop(0)
        if word == "--":
            return [*call, _Argument(word), *(_Argument("", file) for file in words)]
        if word == "-h":
            return [_Argument("--help")]
        if not _is_flag(word):
            call.append(_Argument("", word))
            continue
        flag, rest = word.partition("=")[::2] if word.startswith("--") else (word[:2], word[2:])
        if flag not in _SWITCHES:
            if not rest and not words:
                return [*call, _Argument(flag)]
            call.append(_Argument(flag, rest or words.pop(0)))
        elif flag in ("-s", "-r") and rest and not re.fullmatch(r"[dovNrs]*([iIfpTqamt][\d.]*)?", rest):
            call.append(_Argument("--source" if flag == "-s" else "--reverse-links", rest))
        elif flag == "-s" and not rest and words and not _is_flag(words[0]):
            call.append(_Argument(flag, words.pop(0)))
        else:
            call.append(_Argument(flag))
            words[:0] = [f"-{rest}"] if rest else []
    return call


def _is_flag(word: str) -> bool:
    return word.startswith("-") and word != "-"


def _join_r_with_its_file(call: list[_Argument]) -> None:
    """A file after `-r` is eflomal's output if the input is given elsewhere."""
    flags = [argument.flag for argument in call]
    if "-r" in flags and flags[(at := flags.index("-r")) + 1 :][:1] == [""]:
        is_named = any(argument.flag in ("-i", "--input", "-s", "--source") and argument.value for argument in call)
        if is_named or ("" in flags[:at] and "-f" in flags):
            call[at : at + 2] = [_Argument("--reverse-links", call[at + 1].value)]


def _meaning(flag: str, value: str | None, others: set[str]) -> str:
    """Return the long name of a flag that has two meanings."""
    from lexiloom.align.words.file_kinds import FileKind, kind_of

    if value is None:
        return "--print-scores" if flag == "-s" else flag
    match flag:
        case "-s":
            return "--source"
        case "-t":
            return "--beam_threshold" if "--source" not in others and _NUMBER.fullmatch(value) else "--target"
        case "--model":
            return "-m" if value in ("1", "2", "3") and not Path(value).exists() else flag
        case "-f":
            return "--force_align" if _reads_model(Path(value), others) else "--forward-links"
        case _:
            holds_priors = bool(others & _RESULTS) or kind_of(Path(value)) is FileKind.PRIORS
            return "--priors" if holds_priors else "--conditional_probabilities"


def _reads_model(path: Path, others: set[str]) -> bool:
    """Tell fast_align's `-f` from eflomal's."""
    from lexiloom.align.words.file_kinds import FileKind, kind_of

    if others & {*_RESULTS, "--overwrite"}:
        return False
    if others & _TENSION or kind_of(path) in (FileKind.MODEL, FileKind.TABLE):
        return True
    if others & _DIAGONAL and not path.exists():
        logging.getLogger("lexiloom").warning(f"{path} is no saved model, as it does not exist: the links go there")
    return bool(others & _DIAGONAL) and path.is_file()
