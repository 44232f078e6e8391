io.sluice.sandbox.DemoCommand
io.sluice.sandbox.SandboxCommand
