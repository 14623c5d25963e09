from raven_gate.cli.main import run

run()
