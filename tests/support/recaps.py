"""Parts of a recap."""

import base64
import io

from pypdf import PdfReader


def body(journal, *options):
    """The paragraphs of the last scene."""
    recap = journal.text("recap", *options).split("\n## Where things stand")[0]
    return recap.split("###")[-1].strip().split("\n\n")[1:]


def story(journal, *options):
    return body(journal, "--detail", "story", *options)


def standing(journal, *options):
    return [
        line[2:] for line in journal.text("recap", *options).partition("\n## Where things stand\n\n")[2].splitlines()
    ]


def book_pages(journal, *options):
    """The text of each page of the PDF."""
    pdf = base64.b64decode(journal.json("recap", "--format", "pdf", *options)["base64"])
    return [page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages]
