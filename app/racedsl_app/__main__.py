from racedsl_app.cli import main

main()
