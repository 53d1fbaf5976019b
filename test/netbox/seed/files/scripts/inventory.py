from dcim.models import Site
from extras.scripts import Script


class CountSites(Script):
    class Meta:
        description = 'Reports how many sites there are'

    def run(self, data, commit):
        self.log_success('Counted the sites')
        return Site.objects.count()


class AuditRacks(Script):
    def run(self, data, commit):
        self.log_failure('A rack has no role')
