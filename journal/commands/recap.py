from pathlib import Path

from journal.call import Call
from journal.command import Section, choice, option
from journal.commands.options import document, gm_option, output_option, session_option
from journal.seats import ANYONE
from journal.views.recap import recap_view
from journal.views.screen import Reply
from projections.recap.blocks import blocks
from projections.recap.markdown import markdown
from projections.sessions import Which

section = Section("The recap")


@section.command(
    "recap [--detail story|rolls|full] [--format markdown|html] [--output FILE]", "recap --output recap.md", ANYONE
)
@option("--detail", type=choice("story", "rolls", "full"), default="rolls", help="Default: rolls.")
@option("--format", "form", type=choice("markdown", "html"), help="Default: markdown, or html for a .html file.")
@output_option
@session_option("all")
@gm_option
def recap(call: Call, detail: str, form: str | None, output: Path | None, session: Which, gm: bool) -> Reply:
    """Tell the story, as Markdown or as a page with a replay.

    `story` has no dice or cards, `rolls` adds one aside per beat, and `full` accounts for every move.
    """
    stretch = call.stretch(session, gm)
    told = list(blocks(stretch, detail))
    if form == "html" or (form is None and output and output.suffix.lower() in (".html", ".htm")):
        # Jinja is slow to import, and only the page needs it.
        from projections.recap.html import html

        return document(call, html(stretch, told), output)
    written = document(call, markdown(told), output)
    if output:
        return written
    return written._replace(
        draw=lambda screen: screen.render(recap_view(told)) if screen.is_terminal else written.draw(screen)
    )
