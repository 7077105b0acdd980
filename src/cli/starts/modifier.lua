-- A Lianlian modifier: a rule that stacks on any level. Its hooks run after the level's own.

-- Locals last for one game, and undo turns them back.
local last_kind

---@type Modifier
return {
  api = 3,
  modifier = "NAME", -- what `--mod` takes once this is installed
  game = "link",     -- or "gomoku"; leave it out if it suits both
  description = "The same kind twice in a row scores double, but there is only one hint.",

  -- Edits the level's table before the deal.
  setup = function(level)
    level.hints = 1
  end,

  -- Answers a question, so it may read the game but not change it.
  score_match = function(game, match)
    if match.kind == last_kind then return match.points * 2 end
  end,

  on_match = function(game, match)
    if match.kind == last_kind then game:callout("Double!") end
    last_kind = match.kind
  end,
}
