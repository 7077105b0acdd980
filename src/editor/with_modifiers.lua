-- Builds the modifiers that a level lists under `modifiers` into the level itself.

---Calls the level's hook and then the modifier's, as the game does for a modifier that the player adds.
---@param name string
---@param first function
---@param second function
---@return function
local function both(name, first, second)
  return function(game, event)
    local answer, reason = first(game, event)
    if name:find("^can_") and answer ~= nil and answer ~= true then return answer, reason end
    if name ~= "score_match" then return second(game, event) end
    event.points = answer or event.points
    return second(game, event) or event.points
  end
end

---@param modifier Modifier
---@return table<string, any> chosen the first choice of each option
local function first_choices(modifier)
  local chosen = {}
  for _, option in ipairs(modifier.options or {}) do
    local choice = option.choices[1]
    chosen[option.id] = choice
    if type(choice) == "table" then chosen[option.id] = choice.id end
  end
  return chosen
end

---@param level table
---@param modifiers Modifier[]
local function build_in(level, modifiers)
  for _, modifier in ipairs(modifiers) do
    if modifier.setup then modifier.setup(level, first_choices(modifier)) end
    for name, hook in pairs(modifier) do
      if type(hook) == "function" and name ~= "setup" then
        level[name] = level[name] and both(name, level[name], hook) or hook
      end
    end
  end
end

---@param level table
---@return Level
return function(level)
  local modifiers, own_setup = level.modifiers or {}, level.setup
  level.modifiers = nil
  if not own_setup then
    build_in(level, modifiers)
    return level
  end
  -- Modifiers come after the level's own `setup`, which could otherwise undo what they do.
  function level.setup(edited, chosen)
    own_setup(edited, chosen)
    build_in(edited, modifiers)
  end
  return level
end
