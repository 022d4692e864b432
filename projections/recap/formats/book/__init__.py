"""The recap as a book, typeset by Typst. Only this folder needs the extra `pdf`."""
