"""Plain text. It is parsed as the rows that a tagger makes of it, and refused without one."""

from dataclasses import replace

from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _
from induction.core.corpus.formats.conll import CONLLU
from induction.core.corpus.formats.format import FileStart
from induction.core.corpus.languages import language_named
from induction.core.corpus.layout import CorpusLayout
from induction.core.corpus.plain_text.pipelines import install_command, installed_pipelines


def _fits(file: FileStart) -> bool:
    """Whether most lines are words with spaces between. A tab may indent them."""
    lines = [line for line in map(str.strip, file.lines) if line]
    prose = [line for line in lines if " " in line and "\t" not in line and line[0] not in "<#"]
    return 2 * len(prose) > len(lines)


def _ask_for_tagger(file: FileStart) -> CorpusLayout:
    language = language_named(file.options.language)
    cause = _(
        "this seems to be plain text, since it has no columns separated by tabs. "
        "Choose a tagger for it, such as {name}."
    )
    own = [name for name in installed_pipelines() if name.startswith(f"{language.code}_")]
    cause = cause.format(name=own[0] if own else language.pipeline)
    if not own:
        advice = _("Install it with: {command}")
        cause += " " + advice.format(command=install_command(language.pipeline))
    raise BadFile(file.name, cause)


TEXT = replace(CONLLU, fits=_fits, layout=_ask_for_tagger)
