return require("sokoban")({
  name = { en = "Sokoban 3: Two doors", zh = "推箱子 3：两扇门" },
  layout = [[
    # # # # # # # #
    # . o # # . . #
    # . . $ . . . #
    # # o # # . # #
    # . . . . $ @ #
    # . . . # # # #
    # # # # # # # #
  ]],
})
