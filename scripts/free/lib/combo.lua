-- Matches in quick succession make a combo. It sounds higher and pays more as it grows.
local WINDOW_SECONDS, POINTS_A_STEP, MOST_STEPS = 4, 20, 10
local LABEL = { en = "Combo", zh = "连击" }
-- Semitones up a pentatonic scale, one for each match.
local PITCHES = { 0, 2, 4, 7, 9, 12, 14, 16, 19 }
-- By the length of the combo. Each is shown larger than the one before it.
local CHEERS = {
  [3] = { size = 1, en = "Nice! ×3", zh = "不错！×3" },
  [5] = { size = 2, en = "Great! ×5", zh = "漂亮！×5" },
  [8] = { size = 3, en = "Superb! ×8", zh = "太棒了！×8" },
  [12] = { size = 4, en = "Amazing! ×12", zh = "神了！×12" },
  [20] = { size = 5, en = "Unstoppable! ×20", zh = "势不可挡！×20" },
}

local length, last_match = 0, 0

---Call this for each match.
---@param game Game
---@return integer length how many matches the combo now has
---@return integer points what this match earns on top of its own
return function(game)
  length = game:time() - last_match <= WINDOW_SECONDS and length + 1 or 1
  last_match = game:time()

  game:set_meter(LABEL, 1, WINDOW_SECONDS)
  game:sound("match", PITCHES[math.min(length, #PITCHES)])
  local cheer = CHEERS[length]
  if cheer then game:callout({ en = cheer.en, zh = cheer.zh }, cheer.size) end
  return length, POINTS_A_STEP * math.min(length - 1, MOST_STEPS)
end
