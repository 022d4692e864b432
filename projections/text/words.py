"""The small words of English, from which each reader of prose builds the lists that it needs."""


def words_in(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = words_in("a an the")
POSSESSIVES = words_in("his her its their my our your")
# Each of these says that a noun follows.
BEFORE_NOUNS = ARTICLES | POSSESSIVES
SUBJECTS = words_in("i you he she it we they")
# Words of a name that would not tell anyone who is meant.
FORMS_OF_ADDRESS = words_in("old sir lady lord captain doctor brother sister mother")
# Words that are no name, and no slip for a command.
SMALL_WORDS = (
    ARTICLES
    | SUBJECTS
    | POSSESSIVES
    | words_in(
        "ah and are as at be but by for from had has have here him if in into is me no nor not now of off on or out "
        "over so that them then there these this to too up us was were what when with"
    )
)
