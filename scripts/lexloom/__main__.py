from lexloom.cli.main import main

main()
