from cinquillo.cli import main

main()
