return require("sokoban")({
  name = { en = "Sokoban 6: Narrow shelf", zh = "推箱子 6：窄道" },
  layout = [[
    # # # # # # # #
    # # # # . . # #
    # o o . $ . . #
    # $ @ # # . . #
    # . # o . $ . #
    # . . . . # # #
    # # # # # # # #
  ]],
})
