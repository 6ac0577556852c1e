"""Tools for a checkout: training the computer's network, and tuning our fighters."""
