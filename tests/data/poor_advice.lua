-- Whoever picks the higher numbers wins, and `suggest` picks the lowest. A computer that has learned it does better.
return {
  api = 3, game = "board", name = "Sums", players = 2, layout = ". . .",
  moves = function(_, add) add("empty") end,
  play = function(game, move)
    game:add_score(move.to.col)
    if game:moves() == 6 then game:win(game:leaders()) end
  end,
  suggest = function() return { to = { 1, 1 } } end,
}
