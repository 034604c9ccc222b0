PYTHON ?= python3
TASKS := demo jars test check-install benchmarks site lint format clean

.PHONY: $(TASKS)

$(TASKS):
	@$(PYTHON) scripts/tasks.py $@ $(ONLY)
