"""What can be asked of any modules, a file for each question. `declaration` says how to add one."""
