colours:
  main: "#24386f"
