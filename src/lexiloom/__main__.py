from lexiloom.cli.app import main

main()
