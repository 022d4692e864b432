"""Parts of a Markdown recap."""


def body(journal, *options):
    """The paragraphs of the last scene."""
    recap = journal.text("recap", *options).split("### Where things stand")[0]
    return recap.split("###")[-1].strip().split("\n\n")[1:]


def story(journal, *options):
    return body(journal, "--detail", "story", *options)


def standing(journal, *options):
    return [line[2:] for line in journal.text("recap", *options).split("### Where things stand\n\n")[-1].splitlines()]
