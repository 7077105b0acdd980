return require("sokoban")({
  backdrop = "fortress",
  layout = [[
    # # # # # # # #
    # . . . . . . #
    # . . . . . . #
    # . @ $ . o . #
    # . . . . . . #
    # . . . . . . #
    # # # # # # # #
  ]],
  name = "Cellar",
})
