from collox.cli import main

main()
