return require("sokoban")({
  name = { en = "Sokoban 9: Cellar", zh = "推箱子 9：地窖" },
  layout = [[
    # # # # # # # #
    # # # . @ # # #
    # . . $ . $ . #
    # * . # . $ . #
    # # . # . # . #
    # o o . . . . #
    # . o # # # # #
    # # # # # # # #
  ]],
})
