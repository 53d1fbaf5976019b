from extras.scripts import Script, StringVar


class Remind(Script):
    note = StringVar(required=False)

    def run(self, data, commit):
        self.log_info(data.get('note') or 'Nothing is due')
