from hookc.cli import main

main()
