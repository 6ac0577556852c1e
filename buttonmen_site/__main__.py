from buttonmen_site.cli import main

main()
