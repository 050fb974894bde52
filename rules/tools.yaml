# What the tools of each host do, by name. Case does not matter, and `*` stands for any text.
# The first list here that fits decides. Any other tool's result is data, such as a fetched page or an MCP result.
programs:
  shell_tools: [
    shell, bash, powershell, exec_command, shell_command, local_shell, write_stdin, run_shell_command, run_in_terminal]
  # These three kinds are counted and left alone: a sub-agent's report, the user's answer, and instructions.
  report_tools: [
    agent, task, taskoutput, workflow, sendmessage, invoke_agent, spawn_agent, wait_agent, list_agents, read_agent,
    runsubagent]
  answer_tools: ['*askuserquestion', ask_user, question, request_user_input, exitplanmode, exit_plan_mode]
  # What termprune itself prints has been pruned or fetched back already.
  instructions_tools: [skill, activate_skill, toolsearch, enterplanmode, enter_plan_mode, '*termprune_*']
  # A file that is read is never cut, since the agent may write it back.
  read_tools: [read, view, notebookread, '*read*file*', '*get_file*', '*fetch_file*', '*view_file*', '*open_file*']
  # Their arguments hold text that the agent wrote, and their results may echo it.
  edit_tools: [
    edit, multiedit, notebookedit, write, create, replace, patch, apply_patch, 'str_replace*', '*write_file',
    '*edit_file', '*create_file', '*replace_string_in_file', insert_edit_into_file]
  search_tools: [grep, rg, grep_search, search_file_content]
  list_tools: [glob, ls, list, list_dir, '*list_directory', file_search]
  # A result that read one of these files is never shrunk, since the agent is still bound by it.
  instruction_files: [
    skill.md, agents.md, agents.override.md, claude.md, claude.local.md, gemini.md, copilot-instructions.md, contributing.md]
