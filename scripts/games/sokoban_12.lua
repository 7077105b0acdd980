return require("sokoban")({
  name = { en = "Sokoban 12: Two sheds", zh = "推箱子 12：两间仓房" },
  layout = [[
    # # # # # # # # #
    # . . . # o . . #
    # @ $ $ . . o . #
    # # . # # # . # #
    # . . $ . . . o #
    # . . . # . . # #
    # # # # # # # # #
  ]],
})
