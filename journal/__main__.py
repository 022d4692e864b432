from journal.terminal.process import main

main()
